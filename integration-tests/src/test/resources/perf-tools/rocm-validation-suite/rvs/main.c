#include <stdio.h>

const char *googletest(void), *yaml_cpp(void);

int main(void) { return printf("%s %s %s\n", BUILD_TYPE, googletest(), yaml_cpp()) < 0; }
