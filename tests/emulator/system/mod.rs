//! Start-up, devices and every way out.
