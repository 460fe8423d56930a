include settings.mk
arch = $(prefix)/$(subst aarch64,arm64_linux,$(shell uname -m))

libpdb.a:
	echo 'extern "C" const char *pdt() { return "pdt"; }' | $(COMPILER) $(USEROPT) -x c++ -c -o pdb.o -
	ar rcD $@ pdb.o

install:
	mkdir -p $(arch)/bin $(arch)/lib $(prefix)/include
	cp libpdb.a $(arch)/lib
	touch $(prefix)/include/pdb.h $(arch)/bin/cparse
