#include <clml/base.h>

const char *clml_version(void)
{
    return CLML_VERSION;
}
