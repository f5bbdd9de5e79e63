//! STEPPER.RPD
#![no_std]
#![no_main]

move2vid_driver::pointer_driver!(test_drivers::Stepper);
