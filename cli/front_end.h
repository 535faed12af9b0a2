/* The program, as the library's commands see it. */
#ifndef CLI_FRONT_END_H
#define CLI_FRONT_END_H

#include "formats/commands/options/front_end.h"

/* Call it after open_results(). */
front_end program_front_end(void);

#endif
