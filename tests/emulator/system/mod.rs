//! Start-up under every memory manager, memory, interrupts, and every way out.

mod classic_dosbox;
mod freedos;
mod instructions;
mod interrupts;
mod memory;
mod mocks;
mod pc;
mod probe;
mod refusals;
mod start_up;
mod symbolize;
mod view;
mod way_out;
mod ways_out;
