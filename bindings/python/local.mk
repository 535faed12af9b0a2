# The Python package. `make python-package` assembles it in python/slidengine, as a wheel holds it.

EXTRA_DIST += pyproject.toml bindings/python/pyproject.toml bindings/python/build_backend.py \
	bindings/python/slidengine
dist_example_DATA += examples/search_course.py examples/environment.py

# The library is linked in, so the package can lie anywhere, and no installed copy can stand in.
python_module = bindings/python/native.la
EXTRA_LTLIBRARIES = $(python_module)
CLEANFILES += $(python_module)
bindings_python_native_la_CPPFLAGS = $(AM_CPPFLAGS) -isystem '$(PYTHON_INCLUDE)'
bindings_python_native_la_LDFLAGS = $(PLUGIN_LDFLAGS) -rpath /nowhere -export-symbols-regex '^PyInit_'
bindings_python_native_la_LIBADD = libinside.la
bindings_python_native_la_SOURCES = \
	bindings/python/native/call.c \
	bindings/python/native/module.c \
	bindings/python/native/native.h \
	bindings/python/native/position.c \
	bindings/python/native/worker.c bindings/python/native/worker.h

.PHONY: python-package
if HAVE_PYTHON
python-package: $(python_module) $(plugin_LTLIBRARIES)
	$(AM_V_GEN)to=python/slidengine && rm -rf $$to && $(MKDIR_P) $$to/plugins $$to/include/slidengine && \
	cp $(srcdir)/bindings/python/slidengine/*.py* $(srcdir)/bindings/python/slidengine/py.typed $$to && \
	cp bindings/python/.libs/native.so $$to/_native.abi3.so && \
	for la in $(plugin_LTLIBRARIES); do \
	    cp plugins/.libs/$$(basename $$la .la).so $$to/plugins || exit; done && \
	cp $(srcdir)/core/include/slidengine/*.h $$to/include/slidengine
else
python-package:
	@echo "The Python package needs Python's headers (python3-dev); install them and run configure again." >&2; exit 1
endif

clean-local:
	rm -rf python

dist-hook:
	find $(distdir) -name __pycache__ -prune -exec rm -rf {} +
