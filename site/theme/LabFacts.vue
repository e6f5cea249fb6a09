<script setup lang="ts">
import { useData } from 'vitepress';
import type { LabCard } from './types.ts';

const lab: LabCard = useData().frontmatter.value.lab;
</script>

<template>
  <p class="eyebrow lab-facts">{{ lab.part }} · about {{ lab.minutes }} minutes</p>
</template>
