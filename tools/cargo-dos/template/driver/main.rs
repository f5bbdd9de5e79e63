#![no_std]
#![no_main]

move2vid_driver::video_driver!(driver::Card);
