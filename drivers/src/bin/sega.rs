//! SEGA.RSD
#![no_std]
#![no_main]

move2vid_driver::switcher_driver!(move2vid_drivers::SegaGlasses);
