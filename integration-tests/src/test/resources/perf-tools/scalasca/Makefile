include settings.mk

scalasca:
	$(MPICXX) $(CXXFLAGS) -c replay.cc
	ar rcD libpearl.replay.a replay.o
	$(MPICXX) $(CXXFLAGS) -o $@ replay.o $(CUBEW) -lotf2 -lcubelib

install:
	mkdir -p $(prefix)/bin/backend $(prefix)/lib $(prefix)/share/doc/scalasca/patterns
	cp scalasca $(prefix)/bin
	cp scalasca $(prefix)/bin/backend/scout
	cp libpearl.replay.a $(prefix)/lib
	echo patterns >$(prefix)/share/doc/scalasca/patterns/index.html
