#include "dpmi.h"
#include "stub.h"

#define FLAGS_INTERRUPTS_ON 0x0202
/* What the outermost real-mode call has of the 4 KB stack. */
#define OUTER_STACK_BYTES 3072

/* The registers that INT 31h takes and gives. */
struct call {
    uint32_t ax, bx, cx, dx, si, di;
};

static inline __attribute__((always_inline)) int32_t int31(struct call *r)
{
    _Bool failed;
    __asm__ volatile("int $0x31"
                     : "=@ccc"(failed), "+a"(r->ax), "+b"(r->bx), "+c"(r->cx), "+d"(r->dx),
                       "+S"(r->si), "+D"(r->di)
                     :
                     : "memory");
    return failed ? -1 : 0;
}

static uint32_t join(uint32_t high, uint32_t low)
{
    return high << 16 | (low & 0xFFFF);
}

/* The calls that take an address in BX:CX and a size in SI:DI. */
static struct call on_region(uint32_t function, const __dpmi_meminfo *region)
{
    return (struct call){.ax = function,
                         .bx = region->address >> 16,
                         .cx = region->address,
                         .si = region->size >> 16,
                         .di = region->size};
}

/* Under Windows NT the segments end short of 4 GB. */
static _Bool is_in_reach(const __dpmi_meminfo *region)
{
    uint32_t limit;
    __asm__("lsl %1, %0" : "=r"(limit) : "r"((uint32_t)_my_cs()) : "cc");
    return region->address + (region->size - 1) <= limit;
}

static int32_t set_handler(uint32_t function, int32_t number, const __dpmi_paddr *handler)
{
    struct call r = {
        .ax = function, .bx = (uint32_t)number, .cx = handler->selector, .dx = handler->offset32};
    return int31(&r);
}

int32_t __dpmi_simulate_real_mode_interrupt(int32_t vector, __dpmi_regs *regs)
{
    struct call r = {.ax = 0x0300, .bx = (uint32_t)vector, .di = (uintptr_t)regs};
    return int31(&r);
}

int32_t __dpmi_simulate_real_mode_procedure_retf(__dpmi_regs *regs)
{
    struct call r = {.ax = 0x0301, .di = (uintptr_t)regs};
    return int31(&r);
}

volatile uint8_t m2v_real_calls;
void (*volatile m2v_after_real_call)(void);

static int32_t on_our_stack(uint32_t function, int32_t vector, __dpmi_regs *regs)
{
    /* A host need only lend 30 words, and a video BIOS wants 1 KB. A call from an IRQ handler
       may find our stack in use, and takes its lower part. One above that has to make do. */
    uint8_t depth = m2v_real_calls++;
    _Bool is_outermost = depth == 0;
    regs->x.ss = depth < 2 ? m2v_stub->segment : 0;
    regs->x.sp = depth < 2 ? (uint16_t)(m2v_stub->bios_stack - depth * OUTER_STACK_BYTES) : 0;
    struct call r = {.ax = function, .bx = (uint32_t)vector, .di = (uintptr_t)regs};
    int32_t result = int31(&r);
    m2v_real_calls--;
    if (is_outermost && m2v_after_real_call)
        m2v_after_real_call();
    return result;
}

int32_t __dpmi_int(int32_t vector, __dpmi_regs *regs)
{
    regs->x.flags = FLAGS_INTERRUPTS_ON;
    return on_our_stack(0x0300, vector, regs);
}

int32_t m2v_call_far(__dpmi_regs *regs)
{
    return on_our_stack(0x0301, 0, regs);
}

int32_t __dpmi_get_version(__dpmi_version_ret *version)
{
    struct call r = {.ax = 0x0400};
    int32_t result = int31(&r);
    *version = (__dpmi_version_ret){.major = (uint8_t)(r.ax >> 8),
                                    .minor = (uint8_t)r.ax,
                                    .flags = (uint16_t)r.bx,
                                    .cpu = (uint8_t)r.cx,
                                    .master_pic = (uint8_t)(r.dx >> 8),
                                    .slave_pic = (uint8_t)r.dx};
    return result;
}

uint32_t m2v_largest_free_block(void)
{
    uint32_t info[12];
    struct call r = {.ax = 0x0500, .di = (uintptr_t)info};
    return int31(&r) ? UINT32_MAX : info[0];
}

/* The calls that take a size in BX:CX and a handle in SI:DI, and give a block. */
static int32_t size_block(uint32_t function, __dpmi_meminfo *block)
{
    struct call r = {.ax = function,
                     .bx = block->size >> 16,
                     .cx = block->size,
                     .si = block->handle >> 16,
                     .di = block->handle};
    int32_t result = int31(&r);
    block->address = join(r.bx, r.cx);
    block->handle = join(r.si, r.di);
    return result;
}

int32_t __dpmi_allocate_memory(__dpmi_meminfo *block)
{
    int32_t result = size_block(0x0501, block);
    if (result || is_in_reach(block))
        return result;
    __dpmi_free_memory(block->handle);
    return -1;
}

int32_t __dpmi_resize_memory(__dpmi_meminfo *block)
{
    return size_block(0x0503, block);
}

int32_t __dpmi_free_memory(uint32_t handle)
{
    struct call r = {.ax = 0x0502, .si = handle >> 16, .di = handle};
    return int31(&r);
}

int32_t __dpmi_lock_linear_region(const __dpmi_meminfo *region)
{
    struct call r = on_region(0x0600, region);
    return int31(&r);
}

int32_t __dpmi_unlock_linear_region(const __dpmi_meminfo *region)
{
    struct call r = on_region(0x0601, region);
    return int31(&r);
}

int32_t __dpmi_set_page_attributes(const __dpmi_meminfo *pages, const uint16_t *attributes)
{
    struct call r = {.ax = 0x0507,
                     .bx = pages->address,
                     .cx = pages->size,
                     .dx = (uintptr_t)attributes,
                     .si = pages->handle};
    return int31(&r);
}

int32_t __dpmi_physical_address_mapping(__dpmi_meminfo *region)
{
    struct call r = on_region(0x0800, region);
    int32_t result = int31(&r);
    region->address = join(r.bx, r.cx);
    if (result || is_in_reach(region))
        return result;
    __dpmi_free_physical_address_mapping(region);
    return -1;
}

int32_t __dpmi_free_physical_address_mapping(const __dpmi_meminfo *region)
{
    struct call r = on_region(0x0801, region);
    return int31(&r);
}

int32_t __dpmi_set_processor_exception_handler_vector(int32_t number, const __dpmi_paddr *handler)
{
    return set_handler(0x0203, number, handler);
}

int32_t __dpmi_get_protected_mode_interrupt_vector(int32_t vector, __dpmi_paddr *handler)
{
    struct call r = {.ax = 0x0204, .bx = (uint32_t)vector};
    int32_t result = int31(&r);
    *handler = (__dpmi_paddr){.offset32 = r.dx, .selector = (uint16_t)r.cx};
    return result;
}

int32_t __dpmi_set_protected_mode_interrupt_vector(int32_t vector, const __dpmi_paddr *handler)
{
    return set_handler(0x0205, vector, handler);
}

uint16_t _my_cs(void)
{
    uint16_t selector;
    __asm__("mov %%cs, %0" : "=r"(selector));
    return selector;
}

void __exit(uint8_t code)
{
#ifdef FOR_486
    extern uint16_t m2v_found_setting;
    uint16_t call = 0x0E01;
    __asm__ volatile("frstor m2v_found_coprocessor");
    __asm__ volatile("int $0x31" : "+a"(call) : "b"(m2v_found_setting) : "cc");
#endif
    __asm__ volatile("ljmpl *%1" : : "a"(code), "m"(m2v_stub->leave) : "memory");
    __builtin_unreachable();
}
