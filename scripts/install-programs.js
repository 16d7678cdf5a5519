// Installs the browsers and other programs that the tests need. `npm test` does so too; CI starts it early.
import { installPrograms } from './programs.js';

installPrograms();
