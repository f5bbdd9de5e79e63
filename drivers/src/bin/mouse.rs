//! MOUSE.RPD
#![no_std]
#![no_main]

move2vid_driver::pointer_driver!(move2vid_drivers::Mouse);
