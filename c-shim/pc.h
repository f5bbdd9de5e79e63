/* Ports and the interrupt flag, under the names that DJGPP gave them. */
#ifndef M2V_PC_H
#define M2V_PC_H

#include <stdint.h>

uint8_t inportb(uint16_t port);
uint16_t inportw(uint16_t port);
void outportb(uint16_t port, uint8_t value);
void outportw(uint16_t port, uint16_t value);
/* One OUT for each byte, as some DACs cannot keep up with REP OUTSB. */
void outportsb(uint16_t port, const uint8_t *bytes, uint16_t count);

/* Turns interrupts off, and returns 1 if they were on. */
uint16_t disable(void);
void enable(void);

#endif
