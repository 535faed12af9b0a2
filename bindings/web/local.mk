# npm builds these, and make only ships them.
EXTRA_DIST += bindings/web/.prettierrc.json bindings/web/eslint.config.js \
	bindings/web/package.json bindings/web/package-lock.json \
	bindings/web/tsconfig.json bindings/web/tsconfig.build.json \
	bindings/web/native bindings/web/src bindings/web/tests
