import { createRequire } from 'node:module';
import { Linter } from 'eslint';
import compat from 'eslint-plugin-compat';
import esx from 'eslint-plugin-es-x';

const data = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** The language of Safari 15.4 is ES2022 with `findLast`, and without these. */
const LANGUAGE = {
  ...esx.configs['flat/restrict-to-es2022'].rules,
  'es-x/no-array-prototype-findlast-findlastindex': 'off',
  'es-x/no-class-static-block': 'error',
  'es-x/no-regexp-lookbehind-assertions': 'error',
};

const byNumber = new Intl.Collator('en', { numeric: true });
const isNoLater = (version, limit) => byNumber.compare(version.replace('≤', ''), limit) <= 0;

const runsIn = (browsers, { support }) =>
  Object.entries(browsers).every(([browser, oldest]) =>
    [support[browser] ?? []]
      .flat()
      .some(
        ({ version_added: added, flags, prefix, alternative_name: alias }) =>
          added && !flags && !prefix && !alias && isNoLater(added, oldest),
      ),
  );

/** The names, in these groups of MDN's data, that the browsers have in none of them. */
function missingIn(groups, browsers) {
  const features = groups
    .flatMap(Object.entries)
    .filter(([, feature]) => feature.__compat)
    .map(([name, feature]) => [name.replace(/_static$/, ''), runsIn(browsers, feature.__compat)]);
  const present = new Set(features.filter(([, runs]) => runs).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !present.has(name)));
}

/**
 * The plugins cannot tell what `node.checkVisibility()` is called on, so this finds methods that no object has. A call
 * with `?.` is a feature test, and a name that the code itself defines is taken to be its own.
 */
const methodsRule = (browsers) => ({
  create(context) {
    const classes = { ...data.api, ...data.javascript.builtins };
    const onNoObject = missingIn(Object.values(classes), browsers);
    const own = new Set();
    const calls = [];
    return {
      'Property, MethodDefinition, PropertyDefinition': ({ key }) => own.add(key.name),
      'AssignmentExpression > MemberExpression.left': ({ property }) => own.add(property.name),
      'CallExpression[optional=false] > MemberExpression.callee[computed=false]': (callee) => calls.push(callee),
      'Program:exit'() {
        for (const { object, property: node } of calls) {
          const isMissing = Object.hasOwn(classes, object.name)
            ? missingIn([classes[object.name]], browsers).has(node.name)
            : onNoObject.has(node.name) && !own.has(node.name);
          if (isMissing) context.report({ node, message: `${node.name}() is too new` });
        }
      },
    };
  },
});

/** The styles of the elements are strings. This finds the colour functions and pseudo-classes in them. */
const stylesRule = (browsers) => ({
  create(context) {
    const missing = missingIn([data.css.types.color, data.css.selectors], browsers);
    return {
      'TemplateElement, Literal[value=type(string)]'(node) {
        // A line that begins with `@supports` is a feature test.
        const styles = context.sourceCode.getText(node).replace(/^\s*@supports .*/gm, '');
        for (const [name] of styles.matchAll(/(?<=:)[a-z-]+|[a-z]+-[a-z]+(?=\()/g)) {
          if (missing.has(name)) context.report({ node, message: `${name} is too new` });
        }
      },
    };
  },
});

/** What `code` uses that one of the `browsers` lacks, such as `{ safari: '15.4' }`. Each finding quotes its line. */
export function findTooNew(code, browsers) {
  const mdn = { rules: { methods: methodsRule(browsers), styles: stylesRule(browsers) } };
  const messages = new Linter().verify(code, {
    plugins: { compat, 'es-x': esx, mdn },
    linterOptions: { noInlineConfig: true },
    settings: { browsers: Object.entries(browsers).map((pair) => pair.join(' ')), lintAllEsApis: true },
    rules: { ...LANGUAGE, 'compat/compat': 'error', 'mdn/methods': 'error', 'mdn/styles': 'error' },
  });
  const lines = code.split('\n');
  return messages
    .filter(({ severity }) => severity === 2)
    .map(({ message, line }) => `${message}: ${lines[line - 1].trim()}`);
}
