import type { Plugin } from 'vitepress';

/**
 * VitePress fixes the site's path when it builds. We build under this stand-in and let each page work out the real
 * path from its own address, so that one build can be copied to any folder of any web server.
 */
export const PLACEHOLDER = '/__base__/';

const BASE = 'window.__VP_SITE_DATA__.base';

/** Takes the path out of the browser's scripts and styles. */
export function relocatable(): Plugin {
  return {
    name: 'stdio-lab:relocatable',
    apply: (_config, { command, isSsrBuild }) => command === 'build' && !isSsrBuild,
    config: () => ({ base: './', define: { 'import.meta.env.BASE_URL': BASE } }),
    transform(code, id) {
      const isSearchIndex = id.startsWith('/@localSearchIndex') && code.includes(PLACEHOLDER);
      return isSearchIndex ? `${code}.replaceAll('${PLACEHOLDER}', ${BASE})` : undefined;
    },
  };
}

export function relocateHtml(html: string, page: string): string {
  const top = '../'.repeat(page.split('/').length - 1) || './';
  // The menus stay while the router changes the address, so their links cannot remain relative.
  const script =
    `${BASE}=new URL('${top}',location.href).pathname;` +
    `for(const a of document.querySelectorAll('a[href^="."]'))a.setAttribute('href',a.pathname+a.search+a.hash)`;
  return html.replaceAll(`="${PLACEHOLDER}`, `="${top}`).replace('</body>', `<script>${script}</script></body>`);
}
