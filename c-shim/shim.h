/* Everything that bindgen turns into `move2vid::sys::shim`. */
#include "dpmi.h"
#include "pc.h"
#include "stub.h"
#include "vbe.h"
