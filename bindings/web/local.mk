# npm builds these, and make only ships them.
EXTRA_DIST += bindings/web/.prettierrc.json bindings/web/eslint.config.js \
	bindings/web/.npmrc bindings/web/rolldown.config.js \
	bindings/web/package.json bindings/web/package-lock.json \
	bindings/web/tsconfig.json bindings/web/tsconfig.build.json bindings/web/tsconfig.scene.json \
	bindings/web/README.md bindings/web/bench bindings/web/native bindings/web/src bindings/web/tests

# By its parts, to leave out dist/.
playground = bindings/web/playground
EXTRA_DIST += $(playground)/index.html $(playground)/icon.svg $(playground)/main.tsx \
	$(playground)/app.tsx $(playground)/style.css $(playground)/vite.config.ts \
	$(playground)/board $(playground)/deal $(playground)/gallery $(playground)/parts \
	$(playground)/play $(playground)/setup $(playground)/state $(playground)/tests \
	$(playground)/text
