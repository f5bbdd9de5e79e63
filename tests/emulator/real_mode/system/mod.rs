//! Start-up, devices and the ways out.
