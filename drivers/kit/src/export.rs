//! The macros that make a program's crate into a driver file.

/// Makes this crate a .RVD file, of a type that implements [`VideoDriver`](crate::VideoDriver).
#[macro_export]
macro_rules! video_driver {
    ($driver:ty) => {
        $crate::export!(m2v_is_rvd, $crate::entries::Video<$driver>);
    };
}

/// Makes this crate a .RPD file, of a type that implements [`PointerDriver`](crate::PointerDriver).
#[macro_export]
macro_rules! pointer_driver {
    ($driver:ty) => {
        $crate::export!(m2v_is_rpd, $crate::private::OwningIrq<$driver>);
    };
}

/// The same as [`pointer_driver!`], but the file is a .RHD.
#[macro_export]
macro_rules! head_tracker_driver {
    ($driver:ty) => {
        $crate::export!(m2v_is_rhd, $crate::private::OwningIrq<$driver>);
    };
}

/// Makes this crate a .RSD file, of a type that implements
/// [`SwitcherDriver`](crate::SwitcherDriver).
#[macro_export]
macro_rules! switcher_driver {
    ($driver:ty) => {
        $crate::export!(m2v_is_rsd, $crate::entries::Switcher<$driver>);
    };
}

/// `cargo dos driver` picks the header by the first name.
#[cfg(all(target_os = "dos", target_pointer_width = "16"))]
#[doc(hidden)]
#[macro_export]
macro_rules! export {
    ($kind:ident, $entries:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn $kind() {}

        #[unsafe(no_mangle)]
        extern "C" fn m2v_driver_call(entry: u16, arguments: &$crate::format::Arguments) -> u32 {
            use $crate::entries::Entries;
            static mut DRIVER: $entries = Entries::NEW;
            // SAFETY: only the header calls this, on behalf of a host that keeps to the format.
            unsafe { Entries::call(&raw mut DRIVER, entry, arguments) }
        }

        #[panic_handler]
        fn m2v_on_panic(panic: &::core::panic::PanicInfo) -> ! {
            $crate::private::give_up(panic.location().map_or(0, |place| place.line() as u16))
        }
    };
}

#[cfg(all(target_os = "dos", not(target_pointer_width = "16")))]
#[doc(hidden)]
#[macro_export]
macro_rules! export {
    ($kind:ident, $entries:ty) => {
        ::core::compile_error!("this is a driver: build it with `cargo dos driver`");
    };
}

/// On the host a driver builds, so that plain `cargo` and editors work, but does not run.
#[cfg(not(target_os = "dos"))]
#[doc(hidden)]
#[macro_export]
macro_rules! export {
    ($kind:ident, $entries:ty) => {
        #[unsafe(export_name = "main")]
        extern "C" fn m2v_host_main() -> i32 {
            let _ = || <$entries as $crate::entries::Entries>::NEW;
            $crate::private::refuse_host()
        }
    };
}

#[allow(missing_docs, reason = "only the macros use it")]
pub mod private {
    #[cfg(target_pointer_width = "16")]
    pub use crate::irq::OwningIrq;
    #[cfg(not(target_pointer_width = "16"))]
    pub use crate::pointer::Pointer as OwningIrq;

    unsafe extern "C" {
        #[link_name = "m2v_driver_panic"]
        pub safe fn give_up(line: u16) -> !;
    }

    #[cfg(not(target_os = "dos"))]
    pub fn refuse_host() -> i32 {
        std::eprintln!("This is a DOS driver: build it with `cargo dos driver`.");
        1
    }
}
