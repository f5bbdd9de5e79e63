/* The blocks that a VESA BIOS fills in. */
#ifndef M2V_VBE_H
#define M2V_VBE_H

#include <stdint.h>

struct __attribute__((packed)) vbe_far_pointer {
    uint16_t offset, segment;
};

/* The start of function 4F00h's 512 bytes. */
struct __attribute__((packed)) vbe_controller_info {
    uint8_t signature[4];
    uint16_t version;
    struct vbe_far_pointer oem_name;
    uint32_t capabilities;
    struct vbe_far_pointer mode_list;
    uint16_t memory_64k;
};

struct vbe_field {
    uint8_t size, position;
};

struct vbe_fields {
    struct vbe_field red, green, blue, reserved;
};

/* The start of function 4F01h's 256 bytes. */
struct __attribute__((packed)) vbe_mode_info {
    uint16_t attributes;
    uint8_t window_attributes[2];
    uint16_t granularity_kb, window_kb;
    uint16_t window_segments[2];
    struct vbe_far_pointer window_function;
    uint16_t pitch;
    uint16_t width, height;
    uint8_t char_width, char_height;
    uint8_t planes, bits_per_pixel, banks, memory_model, bank_kb;
    uint8_t extra_pages;
    uint8_t reserved;
    struct vbe_fields fields;
    uint8_t direct_color_info;
    /* VBE 2.0 */
    uint32_t linear_address;
    uint8_t reserved_2[6];
    /* VBE 3.0 */
    uint16_t linear_pitch;
    uint8_t banked_extra_pages, linear_extra_pages;
    struct vbe_fields linear_fields;
};

_Static_assert(sizeof(struct vbe_controller_info) == 0x14, "as in the specification");
_Static_assert(sizeof(struct vbe_mode_info) == 0x3E, "as in the specification");

#endif
