# The benchmark. See docs/performance.md.

EXTRA_PROGRAMS = bench/slidengine-bench
CLEANFILES += bench/slidengine-bench$(EXEEXT)
bench_slidengine_bench_SOURCES = bench/bench.c bench/boards.c bench/boards.h \
	bench/measure.c bench/measure.h bench/race.c bench/race.h
bench_slidengine_bench_CFLAGS = $(AM_CFLAGS) $(JANSSON_CFLAGS)
bench_slidengine_bench_LDADD = $(JANSSON_LIBS)

BENCH_FLAGS =

.PHONY: bench
bench: all bench/slidengine-bench$(EXEEXT)
	@bench/slidengine-bench$(EXEEXT) --program ./slidengine$(EXEEXT) \
		--examples $(srcdir)/examples $(BENCH_FLAGS)
if HAVE_PYTHON
	@set -- $(BENCH_FLAGS); [ $$# != 0 ] || $(MAKE) $(AM_MAKEFLAGS) --no-print-directory bench-python
endif

PYTHON_BENCH_FLAGS =
EXTRA_DIST += bench/python_speed.py

.PHONY: bench-python
bench-python: all python-package
	@PYTHONPATH=python $(PYTHON) $(srcdir)/bench/python_speed.py ./slidengine$(EXEEXT) \
		$(PYTHON_BENCH_FLAGS)

# How a long search would scale: SLIDENGINE_PLUGIN_PATH=plugins/.libs bench/projection ...
EXTRA_PROGRAMS += bench/projection
CLEANFILES += bench/projection$(EXEEXT)
bench_projection_LDADD = libinside.la

# Fits the beam's weights: bench/fit 1 > plugins/fifteen/fast/weights.c
EXTRA_PROGRAMS += bench/fit
CLEANFILES += bench/fit$(EXEEXT)
bench_fit_SOURCES = bench/fit.c bench/board_features.c bench/board_features.h \
	bench/boards.c bench/boards.h bench/plain_host.c bench/plain_host.h \
	bench/regression.c bench/regression.h
bench_fit_LDADD = plugins/libfifteen.la -lm
