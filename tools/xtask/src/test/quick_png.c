/* Takes the place of libpng's function, so that every PNG file is written at the quickest level. */

#define _GNU_SOURCE
#include <dlfcn.h>

#define QUICKEST 1

void png_set_compression_level(void *png, int level)
{
    void (*set_level)(void *, int) = dlsym(RTLD_NEXT, "png_set_compression_level");

    (void)level;
    if (set_level)
        set_level(png, QUICKEST);
}
