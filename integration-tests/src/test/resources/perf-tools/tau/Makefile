include settings.mk
library = libTAUsh-callpath-mpi.so

all:
	$(CC) $(USER_OPT) -shared -o $(library) src/Profile/Profiler.c $(SHLIB_OPT) -lotf2 -lpdb

install:
	mkdir -p $(addprefix $(prefix)/,bin examples include lib/shared-callpath-mpi lib/static-callpath-mpi)
	cp utils/tau_exec utils/report.py $(prefix)/bin
	cat settings.mk src/Profile/Makefile.skel utils/include/Makefile.skel >$(prefix)/include/Makefile
	install -m 755 src/Profile/Profiler.c utils/archfind $(prefix)/examples
	cp $(library) $(prefix)/lib
	ln -s $(prefix)/lib/$(library) $(prefix)/lib/shared-callpath-mpi/libTAU.so
	touch $(prefix)/lib/libtau.a $(prefix)/lib/static-callpath-mpi/libTAU.a
