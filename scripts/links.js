import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/^#+ |[^\w -]/g, '')
    .replaceAll(' ', '-');

/** The README, the changelog and the manual, as paths from `root`. */
export const pagesOf = (root) => [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

/** The links and pictures of those pages that lead to no file or heading under `root`. */
export function brokenLinks(root) {
  const read = (page) => readFileSync(join(root, page), 'utf8');
  return pagesOf(root).flatMap((page) =>
    [...read(page).matchAll(/(?:\]\(|<img src=")(?!http)([^)#"]*)#?([^)"]*)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const found =
        existsSync(join(root, target)) &&
        (!anchor ||
          read(target)
            .match(/^#+ .*/gm)
            .map(anchorOf)
            .includes(anchor));
      return found ? [] : `${page} ${link}`;
    }),
  );
}
