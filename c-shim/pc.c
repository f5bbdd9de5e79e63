#include "pc.h"

#define FLAG_INTERRUPTS 0x200
#define FLAGS_IOPL 0x3000

uint8_t inportb(uint16_t port)
{
    uint8_t value;
    __asm__ volatile("inb %1, %0" : "=a"(value) : "d"(port));
    return value;
}

uint16_t inportw(uint16_t port)
{
    uint16_t value;
    __asm__ volatile("inw %1, %0" : "=a"(value) : "d"(port));
    return value;
}

void outportb(uint16_t port, uint8_t value)
{
    __asm__ volatile("outb %0, %1" : : "a"(value), "d"(port) : "memory");
}

void outportw(uint16_t port, uint16_t value)
{
    __asm__ volatile("outw %0, %1" : : "a"(value), "d"(port) : "memory");
}

void outportsb(uint16_t port, const uint8_t *bytes, uint16_t count)
{
    for (const uint8_t *end = bytes + count; bytes != end; bytes++)
        outportb(port, *bytes);
}

uint16_t disable(void)
{
    uint32_t flags;
    __asm__ volatile("pushfl; popl %0" : "=r"(flags));
    /* Under a host that withholds port access, such as Windows, only the host knows the flag. */
    if ((flags & FLAGS_IOPL) != FLAGS_IOPL) {
        uint16_t call = 0x0900;
        __asm__ volatile("int $0x31" : "+a"(call) : : "memory", "cc");
        return call & 1;
    }
    __asm__ volatile("cli" : : : "memory");
    return (flags & FLAG_INTERRUPTS) != 0;
}

void enable(void)
{
    __asm__ volatile("sti" : : : "memory");
}
