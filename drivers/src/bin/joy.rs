//! JOY.RHD
#![no_std]
#![no_main]

move2vid_driver::head_tracker_driver!(move2vid_drivers::Joystick);
