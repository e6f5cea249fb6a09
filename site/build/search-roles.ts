import type { Plugin } from 'vitepress';

/**
 * VitePress 1.6 marks its whole search dialog as a button, and puts a link inside each option, which can hide
 * the input and the results from a screen reader. It has no setting for this.
 */
export function searchRoles(): Plugin {
  return {
    name: 'stdio-lab:search-roles',
    enforce: 'pre',
    transform(code, id) {
      if (!id.endsWith('/VPLocalSearchBox.vue')) return undefined;
      return code
        .replace(/role="button"[^>]*class=/, 'role="dialog" aria-modal="true" aria-label="Search" class=')
        .replace(/(:id="'localsearch-item-[^>]*role="option")\s*>\s*<a/, 'role="none"><a $1')
        .replace(/<kbd(?=\s+:aria-label)/g, '<kbd role="img"')
        .replace(/:aria-label="\[\.\.\.p\.titles.*/, '');
    },
  };
}
