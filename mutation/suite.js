// The slow tests come last, since a mutant's run ends at its first failure.
// biome-ignore-all assist/source/organizeImports: the order is by speed
import '../test/core/names.test.js';
import '../test/core/errors.test.js';
import '../test/core/platform.test.js';
import '../test/core/devices.test.js';
import '../test/core/analog.test.js';
import '../test/core/buttons.test.js';
import '../test/core/contexts.test.js';
import '../test/core/gestures.test.js';
import '../test/core/repeat.test.js';
import '../test/core/combos.test.js';
import '../test/core/pointing.test.js';
import '../test/core/loop.test.js';
import '../test/core/snapshot.test.js';
