<script setup lang="ts">
import { plural } from '../../checks/wire/visible.ts';
import Bytes from './Bytes.vue';
import type { Shown } from './fold.ts';

defineProps<{ rows: Shown[] }>();
</script>

<template>
  <div class="exchange">
    <div class="exchange-ends" aria-hidden="true"><span>client</span><span>server</span></div>
    <ol>
      <template v-for="(row, at) in rows" :key="at">
        <li v-if="typeof row === 'number'" class="gap">{{ plural(row, 'more line') }}</li>
        <li v-else :class="[row.stream, { fault: row.rule }]">
          <div v-if="row.stream === 'process'" class="event">{{ row.text }}</div>
          <template v-else>
            <div class="caption">
              <span class="stream">{{ row.stream }}</span>
              <span v-if="row.label" class="label" :title="row.text">{{ row.label }}</span>
            </div>
            <Bytes v-if="row.mark || !row.label" :text="row.text" :mark="row.mark" />
            <div class="arrow" />
          </template>
          <div v-if="row.rule" class="rule">✗ {{ row.rule }}</div>
        </li>
      </template>
    </ol>
  </div>
</template>

<style src="./styles/exchange.css" />
