/* DPMI 0.9 calls under the names that DJGPP gave them. Each returns 0, or -1 on failure. */
#ifndef M2V_DPMI_H
#define M2V_DPMI_H

#include <stdint.h>

/* The registers of a real-mode call, as 32, 16 and 8 bits. */
typedef union {
    struct {
        uint32_t edi, esi, ebp, res, ebx, edx, ecx, eax;
    } d;
    struct {
        uint16_t di, di_hi, si, si_hi, bp, bp_hi, res, res_hi;
        uint16_t bx, bx_hi, dx, dx_hi, cx, cx_hi, ax, ax_hi;
        uint16_t flags, es, ds, fs, gs, ip, cs, sp, ss;
    } x;
    struct {
        uint8_t edi[4], esi[4], ebp[4], res[4];
        uint8_t bl, bh, ebx_b2, ebx_b3, dl, dh, edx_b2, edx_b3;
        uint8_t cl, ch, ecx_b2, ecx_b3, al, ah, eax_b2, eax_b3;
    } h;
} __dpmi_regs;

/* A block of linear memory. */
typedef struct {
    uint32_t handle, size, address;
} __dpmi_meminfo;

/* A protected-mode far address. */
typedef struct {
    uint32_t offset32;
    uint16_t selector;
} __dpmi_paddr;

typedef struct {
    uint8_t major, minor;
    uint16_t flags;
    uint8_t cpu, master_pic, slave_pic;
} __dpmi_version_ret;

/* Runs a real-mode interrupt on a stack of 4 KB, with interrupts enabled. */
int32_t __dpmi_int(int32_t vector, __dpmi_regs *regs);
/* Runs the real-mode routine at the record's CS:IP on that stack, with the record's flags. */
int32_t m2v_call_far(__dpmi_regs *regs);
/* How many of those two are under way, and what to call when the outermost is over. */
extern volatile uint8_t m2v_real_calls;
extern void (*volatile m2v_after_real_call)(void);

/* Runs a real-mode interrupt with the record's own flags and stack. */
int32_t __dpmi_simulate_real_mode_interrupt(int32_t vector, __dpmi_regs *regs);
/* Calls the record's CS:IP. A stack of 0:0 means the host's. */
int32_t __dpmi_simulate_real_mode_procedure_retf(__dpmi_regs *regs);

int32_t __dpmi_get_version(__dpmi_version_ret *version);

/* The largest block to be had, or UINT32_MAX if the host does not say. */
uint32_t m2v_largest_free_block(void);
int32_t __dpmi_allocate_memory(__dpmi_meminfo *block);
/* Gives the block `size` bytes. Its address and handle may change. */
int32_t __dpmi_resize_memory(__dpmi_meminfo *block);
int32_t __dpmi_free_memory(uint32_t handle);
int32_t __dpmi_lock_linear_region(const __dpmi_meminfo *region);
int32_t __dpmi_unlock_linear_region(const __dpmi_meminfo *region);
/* DPMI 1.0. `address` is an offset in the block and `size` counts pages. */
int32_t __dpmi_set_page_attributes(const __dpmi_meminfo *pages, const uint16_t *attributes);
/* Replaces the physical `address` with a linear one. */
int32_t __dpmi_physical_address_mapping(__dpmi_meminfo *region);
/* DPMI 1.0. */
int32_t __dpmi_free_physical_address_mapping(const __dpmi_meminfo *region);

int32_t __dpmi_set_processor_exception_handler_vector(int32_t number, const __dpmi_paddr *handler);
int32_t __dpmi_get_protected_mode_interrupt_vector(int32_t vector, __dpmi_paddr *handler);
int32_t __dpmi_set_protected_mode_interrupt_vector(int32_t vector, const __dpmi_paddr *handler);

/* The selector of the program's code. */
uint16_t _my_cs(void);
/* Ends the program at once. */
void __exit(uint8_t code) __attribute__((noreturn));

#endif
