// Generated from shim.h by `./x bindings`. Do not edit.

pub const M2V_KEY_EVENTS: u32 = 64;
#[repr(C)]
#[derive(Copy, Clone)]
pub union __dpmi_regs {
    pub d: __dpmi_regs__bindgen_ty_1,
    pub x: __dpmi_regs__bindgen_ty_2,
    pub h: __dpmi_regs__bindgen_ty_3,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct __dpmi_regs__bindgen_ty_1 {
    pub edi: u32,
    pub esi: u32,
    pub ebp: u32,
    pub res: u32,
    pub ebx: u32,
    pub edx: u32,
    pub ecx: u32,
    pub eax: u32,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct __dpmi_regs__bindgen_ty_2 {
    pub di: u16,
    pub di_hi: u16,
    pub si: u16,
    pub si_hi: u16,
    pub bp: u16,
    pub bp_hi: u16,
    pub res: u16,
    pub res_hi: u16,
    pub bx: u16,
    pub bx_hi: u16,
    pub dx: u16,
    pub dx_hi: u16,
    pub cx: u16,
    pub cx_hi: u16,
    pub ax: u16,
    pub ax_hi: u16,
    pub flags: u16,
    pub es: u16,
    pub ds: u16,
    pub fs: u16,
    pub gs: u16,
    pub ip: u16,
    pub cs: u16,
    pub sp: u16,
    pub ss: u16,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct __dpmi_regs__bindgen_ty_3 {
    pub edi: [u8; 4usize],
    pub esi: [u8; 4usize],
    pub ebp: [u8; 4usize],
    pub res: [u8; 4usize],
    pub bl: u8,
    pub bh: u8,
    pub ebx_b2: u8,
    pub ebx_b3: u8,
    pub dl: u8,
    pub dh: u8,
    pub edx_b2: u8,
    pub edx_b3: u8,
    pub cl: u8,
    pub ch: u8,
    pub ecx_b2: u8,
    pub ecx_b3: u8,
    pub al: u8,
    pub ah: u8,
    pub eax_b2: u8,
    pub eax_b3: u8,
}
impl Default for __dpmi_regs {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct __dpmi_meminfo {
    pub handle: u32,
    pub size: u32,
    pub address: u32,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct __dpmi_paddr {
    pub offset32: u32,
    pub selector: u16,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct __dpmi_version_ret {
    pub major: u8,
    pub minor: u8,
    pub flags: u16,
    pub cpu: u8,
    pub master_pic: u8,
    pub slave_pic: u8,
}
unsafe extern "C" {
    pub fn __dpmi_int(vector: i32, regs: *mut __dpmi_regs) -> i32;
}
unsafe extern "C" {
    pub fn m2v_call_far(regs: *mut __dpmi_regs) -> i32;
}
unsafe extern "C" {
    pub static mut m2v_real_calls: u8;
}
unsafe extern "C" {
    pub static mut m2v_after_real_call: ::core::option::Option<unsafe extern "C" fn()>;
}
unsafe extern "C" {
    pub fn __dpmi_simulate_real_mode_interrupt(vector: i32, regs: *mut __dpmi_regs) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_simulate_real_mode_procedure_retf(regs: *mut __dpmi_regs) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_get_version(version: *mut __dpmi_version_ret) -> i32;
}
unsafe extern "C" {
    pub fn m2v_largest_free_block() -> u32;
}
unsafe extern "C" {
    pub fn __dpmi_allocate_memory(block: *mut __dpmi_meminfo) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_resize_memory(block: *mut __dpmi_meminfo) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_free_memory(handle: u32) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_lock_linear_region(region: *const __dpmi_meminfo) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_unlock_linear_region(region: *const __dpmi_meminfo) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_set_page_attributes(pages: *const __dpmi_meminfo, attributes: *const u16) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_physical_address_mapping(region: *mut __dpmi_meminfo) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_free_physical_address_mapping(region: *const __dpmi_meminfo) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_set_processor_exception_handler_vector(
        number: i32,
        handler: *const __dpmi_paddr,
    ) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_get_protected_mode_interrupt_vector(
        vector: i32,
        handler: *mut __dpmi_paddr,
    ) -> i32;
}
unsafe extern "C" {
    pub fn __dpmi_set_protected_mode_interrupt_vector(
        vector: i32,
        handler: *const __dpmi_paddr,
    ) -> i32;
}
unsafe extern "C" {
    pub fn _my_cs() -> u16;
}
unsafe extern "C" {
    pub fn __exit(code: u8) -> !;
}
unsafe extern "C" {
    pub fn inportb(port: u16) -> u8;
}
unsafe extern "C" {
    pub fn inportw(port: u16) -> u16;
}
unsafe extern "C" {
    pub fn outportb(port: u16, value: u8);
}
unsafe extern "C" {
    pub fn outportw(port: u16, value: u16);
}
unsafe extern "C" {
    pub fn outportsb(port: u16, bytes: *const u8, count: u16);
}
unsafe extern "C" {
    pub fn disable() -> u16;
}
unsafe extern "C" {
    pub fn enable();
}
pub const M2V_ENTERED_BY_DPMI: m2v_entry = 0;
pub const M2V_ENTERED_BY_VCPI: m2v_entry = 1;
pub const M2V_ENTERED_BY_XMS: m2v_entry = 2;
pub const M2V_ENTERED_BY_RAW: m2v_entry = 3;
pub type m2v_entry = ::core::ffi::c_uint;
#[repr(C, packed)]
#[derive(Default, Copy, Clone)]
pub struct m2v_stub {
    pub segment: u16,
    pub environment: u16,
    pub transfer: u16,
    pub transfer_bytes: u16,
    pub bios_stack: u16,
    pub entry_kind: u8,
    pub break_pressed: u8,
    pub drive_error: u16,
    pub stack_bottom: u32,
    pub block_handle: u32,
    pub block_end: u32,
    pub leave: u32,
    pub leave_selector: u16,
    pub on_ctrl_break: u16,
    pub on_system_service: u16,
    pub keys: u16,
    pub on_keyboard_irq: u16,
}
pub const M2V_KEYBOARD_101: m2v_keyboard = 0;
pub const M2V_KEYBOARD_83: m2v_keyboard = 1;
pub const M2V_KEYBOARD_TANDY: m2v_keyboard = 2;
pub const M2V_KEYBOARD_PCJR: m2v_keyboard = 3;
pub type m2v_keyboard = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct m2v_keys {
    pub next_handler: u32,
    pub prefix: u8,
    pub pause_left: u8,
    pub head: u8,
    pub tail: u8,
    pub echo: u8,
    pub hide_ctrl_c: u8,
    pub kind: u16,
    pub down: [u8; 32usize],
    pub events: [u16; 64usize],
}
impl Default for m2v_keys {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
unsafe extern "C" {
    pub static mut m2v_stub: *mut m2v_stub;
}
#[repr(C, packed)]
#[derive(Default, Copy, Clone)]
pub struct vbe_far_pointer {
    pub offset: u16,
    pub segment: u16,
}
#[repr(C, packed)]
#[derive(Default, Copy, Clone)]
pub struct vbe_controller_info {
    pub signature: [u8; 4usize],
    pub version: u16,
    pub oem_name: vbe_far_pointer,
    pub capabilities: u32,
    pub mode_list: vbe_far_pointer,
    pub memory_64k: u16,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct vbe_field {
    pub size: u8,
    pub position: u8,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct vbe_fields {
    pub red: vbe_field,
    pub green: vbe_field,
    pub blue: vbe_field,
    pub reserved: vbe_field,
}
#[repr(C, packed)]
#[derive(Default, Copy, Clone)]
pub struct vbe_mode_info {
    pub attributes: u16,
    pub window_attributes: [u8; 2usize],
    pub granularity_kb: u16,
    pub window_kb: u16,
    pub window_segments: [u16; 2usize],
    pub window_function: vbe_far_pointer,
    pub pitch: u16,
    pub width: u16,
    pub height: u16,
    pub char_width: u8,
    pub char_height: u8,
    pub planes: u8,
    pub bits_per_pixel: u8,
    pub banks: u8,
    pub memory_model: u8,
    pub bank_kb: u8,
    pub extra_pages: u8,
    pub reserved: u8,
    pub fields: vbe_fields,
    pub direct_color_info: u8,
    pub linear_address: u32,
    pub reserved_2: [u8; 6usize],
    pub linear_pitch: u16,
    pub banked_extra_pages: u8,
    pub linear_extra_pages: u8,
    pub linear_fields: vbe_fields,
}
