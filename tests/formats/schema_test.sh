#!/bin/sh
# Compares the JSON Schemas with the readers and writers. Skipped without Python's jsonschema.
top=${srcdir:-.}
for python in python3 /usr/bin/python3; do
    if "$python" -c 'import jsonschema' 2>/dev/null; then
        "$python" "$top/tests/formats/pack_check.py" ./slidengine \
            "$top/formats/native/pack/pack.schema.json" "$top" || exit 1
        exec "$python" "$top/tests/formats/schema_check.py" ./slidengine \
            "$top/formats/native/schema/puzzle.schema.json" "$top/examples"
    fi
done
echo "jsonschema is not installed"
exit 77
