//! MODEX.RVD
#![no_std]
#![no_main]

move2vid_driver::video_driver!(move2vid_drivers::ModeX);
