<script setup lang="ts">
import { Visible } from './Visible.ts';

defineProps<{ text: string; mark?: [start: number, end: number] }>();
</script>

<template>
  <code v-if="mark" class="bytes">
    <Visible :text="text.slice(0, mark[0])" />
    <mark><Visible :text="text.slice(...mark)" /></mark>
    <Visible :text="text.slice(mark[1])" />
  </code>
  <code v-else class="bytes"><Visible :text="text" /></code>
</template>

<style>
code.bytes,
.vp-doc :not(pre) > code.bytes {
  display: block;
  padding: 0;
  background: none;
  color: inherit;
  font: 12px / 1.55 var(--vp-font-family-mono);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

.bytes mark {
  padding: 1px 2px;
  border-radius: 2px;
  background: var(--fault-soft);
  box-shadow: 0 2px 0 var(--fault);
  color: var(--fault);
  font-weight: 600;
}

/* The fault is that something is missing here. */
.bytes mark:empty {
  padding: 1px 0.5ch;
}
</style>
