//! Pointer drivers, in each of their three parts.

use move2vid::drivers::kit::Config;
use move2vid::drivers::{Pointer, VideoDriver};
use move2vid::input::HeadTracker;
use move2vid::prelude::*;
use move2vid::sys::real::{self, Registers};
use test_programs::probe::pause;

fn open(name: &str, wanted: u16) -> Result<Pointer> {
    match name {
        "mouse" => Pointer::link::<move2vid_drivers::Mouse>(wanted),
        "joy" => Pointer::link::<move2vid_drivers::Joystick>(wanted),
        "stepper" => Pointer::link::<test_drivers::Stepper>(wanted),
        path => Pointer::load(path, wanted),
    }
}

/// Stands in for the user's hand, in the units that MOUSE.RPD gives the DOS driver.
fn move_dos_mouse(x: u16, y: u16) {
    // SAFETY: the call takes no pointer, and the tests' machines have a mouse.
    unsafe { real::interrupt(0x33, &Registers { cx: x * 8, dx: y * 8, ..Registers::ax(4) }) };
}

/// Reports after a key, after the DOS mouse has moved, and after `place`.
pub fn as_mouse(name: &str) -> Result<()> {
    let mouse = if name.contains('.') {
        Mouse::load(name)?
    } else {
        Mouse::with_driver(open(name, Config::FLAT)?)?
    };
    let (keys, _video) = (Keyboard::open()?, VideoDriver::load("MODEX.RVD")?.open()?);
    let report = || {
        let presses = [Button::Left, Button::Right].map(|button| mouse.take_presses(button));
        let (state, motion) = (mouse.state(), mouse.take_motion());
        let Point { x, y } = state.position;
        let down = [Button::Left, Button::Right].map(|button| u16::from(state.is_down(button)));
        print!("{},{} by {},{} ", x, y, motion.x, motion.y);
        println!("down {}{} presses {}{}", down[0], down[1], presses[0], presses[1]);
    };
    pause(100);
    mouse.state();
    keys.wait_for_press();
    report();
    move_dos_mouse(300, 7);
    report();
    mouse.place(Point::new(-5, 33));
    report();
    Ok(())
}

/// Reports in whole degrees: at rest, after the DOS mouse has moved, and after centring.
pub fn as_head(name: &str) -> Result<()> {
    let mut tracker = HeadTracker::from(open(name, Config::HEAD_BOTH)?);
    for step in 0..3 {
        match step {
            1 => move_dos_mouse(480, 150),
            2 => tracker.center(),
            _ => {}
        }
        let head = tracker.state();
        print!("{} {} {};", head.pan >> 16, head.tilt >> 16, head.roll >> 16);
    }
    Ok(())
}

pub fn poses(name: &str, first: &str) -> Result<()> {
    let mut pointer = open(name, Config::SIX_AXES)?;
    match first {
        "center" => pointer.center(),
        "reset" => pointer.reset(),
        _ => {}
    }
    println!("{} {}", pointer.name().0, pointer.is_working());
    for _ in 0..3 {
        let pose = pointer.read();
        for number in [pose.position, pose.position_change, pose.rotation, pose.rotation_change]
            .as_flattened()
        {
            print!("{} ", number);
        }
        println!(
            "{} {} {} {} {}",
            pose.buttons, pose.gesture, pose.keys, pose.flex[1], pose.changed
        );
    }
    Ok(())
}
