<script setup lang="ts">
import { useData, withBase } from 'vitepress';
import CourseMap from './CourseMap.vue';
import OneWord from './OneWord.vue';
import type { ThemeConfig } from './types.ts';

const { parts } = useData<ThemeConfig>().theme.value;
const count = parts.flatMap(({ labs }) => labs).length;

const doors = [
  {
    stream: 'stdin',
    title: 'Learn it',
    text: 'Save a file, and the verdict is on your screen. It comes from the bytes on the wire, so a fix that only hides the error fails.',
    link: '/start.html',
    action: 'Start here',
  },
  {
    stream: 'stdout',
    title: 'Debug your own',
    text: "Paste an error, a client's log or a capture. The debugger marks the bad bytes and names the fault, all inside your browser.",
    link: '/debugger.html',
    action: 'Open the debugger',
  },
  {
    stream: 'stderr',
    title: 'Teach a room',
    text: 'Plans for an hour, three hours and a day, a live board of who is stuck, and a sandboxed grader for the whole class.',
    link: '/docs/teaching.html',
    action: "Read the instructor's guide",
  },
];
</script>

<template>
  <main class="home">
    <section class="hero">
      <div>
        <p class="eyebrow">A hands-on course on MCP's stdio transport</p>
        <h1>One <mark>stray line</mark> can break your MCP server.</h1>
        <p class="pitch">
          Stdout carries the protocol, and most clients will not tell you what else got onto it. Fix {{ count }} small,
          broken servers, and learn to read the wire for yourself.
        </p>
        <p class="actions">
          <a class="button primary" :href="withBase('/start.html')">Start the course</a>
          <a class="button" :href="withBase('/which-fault.html')">My server is broken now</a>
        </p>
        <p class="needs">You need Node 20.19 or later. No account, API key or model.</p>
      </div>
      <OneWord />
    </section>

    <section class="doors">
      <div v-for="door in doors" :key="door.title" :style="{ borderColor: `var(--${door.stream})` }">
        <h2>{{ door.title }}</h2>
        <p>{{ door.text }}</p>
        <a :href="withBase(door.link)">{{ door.action }} →</a>
      </div>
    </section>

    <section>
      <h2 id="labs">The labs</h2>
      <p class="pitch">Each is a small program with one story. Take them in order, or go straight to your symptom.</p>
      <CourseMap :parts="parts" />
    </section>
  </main>
</template>

<style scoped>
.home {
  max-width: 1200px;
  margin: 0 auto;
  padding: 0 24px 80px;
}

.hero {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-items: center;
  gap: 40px 72px;
  padding: clamp(32px, 5vw, 64px) 0;
}

@media (min-width: 900px) {
  .hero {
    grid-template-columns: minmax(0, 6fr) minmax(0, 5fr);
  }
}

h1 {
  font-size: clamp(38px, 5.4vw, 66px);
  font-weight: 800;
  line-height: 1.05;
  letter-spacing: -0.04em;
}

h1 mark {
  background: none;
  color: var(--fault);
  text-decoration: underline wavy 0.05em;
  text-underline-offset: 0.1em;
  text-decoration-skip-ink: none;
  white-space: nowrap;
}

.pitch {
  max-width: 36em;
  margin-top: 20px;
  color: var(--vp-c-text-2);
  font-size: 18px;
  line-height: 1.6;
}

.actions {
  display: flex;
  flex-wrap: wrap;
  gap: 12px;
  margin-top: 28px;
}

.needs {
  margin-top: 16px;
  color: var(--vp-c-text-2);
  font-size: 14px;
}

.doors {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(250px, 1fr));
  gap: 32px 40px;
  margin-bottom: 80px;
}

.doors div {
  padding-top: 16px;
  border-top: 3px solid;
}

h2 {
  font-size: 21px;
  font-weight: 700;
  letter-spacing: -0.02em;
}

.doors p {
  margin: 8px 0 10px;
  color: var(--vp-c-text-2);
}

.doors a {
  font-weight: 600;
}

.doors a:hover {
  text-decoration: underline;
}

#labs {
  font-size: 34px;
  line-height: 1;
}

#labs + .pitch {
  max-width: none;
  margin-top: 12px;
}
</style>
