//! A preview of the page, for this computer only.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use super::Page;

/// Answers requests until the user ends the program.
pub fn serve(page: &Page, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|cause| anyhow!("cannot serve on port {port}: {cause}. Choose another --port."))?;
    println!("http://{}/ (Ctrl-C stops the server)", server.server_addr());
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = if path.is_empty() { "index.html" } else { path };
        let response = match page.get(path) {
            Some(bytes) => Response::from_data(&bytes[..]).with_header(content_type(path)),
            None => Response::from_string("There is no such file.").with_status_code(404),
        };
        // A browser may hang up at any time.
        let _ = request.respond(response);
    }
    Ok(())
}

fn content_type(path: &str) -> Header {
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm" | "zip") => "application/octet-stream",
        _ => "text/plain; charset=utf-8",
    };
    Header::from_bytes("Content-Type", kind).expect("the header is ASCII")
}
