include Defs.mak

default:
	@echo "only the target shared builds the library"

shared:
	$(PYTHON) -c 'print("#define MAXARGS $(MAXARGS)")' >generated.h
	$(CC) -shared -fPIC -o libmpiP.so wrappers.c -lbinutils -llibunwind

install:
	mkdir -p $(prefix)/lib
	cp libmpiP.so $(prefix)/lib
