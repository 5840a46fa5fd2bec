<script lang="ts">
  import Crosshair from '@lucide/svelte/icons/crosshair';
  import Cpu from '@lucide/svelte/icons/cpu';
  import FileCode from '@lucide/svelte/icons/file-code';
  import GitCompareArrows from '@lucide/svelte/icons/git-compare-arrows';
  import History from '@lucide/svelte/icons/history';
  import House from '@lucide/svelte/icons/house';
  import Monitor from '@lucide/svelte/icons/monitor';
  import Moon from '@lucide/svelte/icons/moon';
  import Play from '@lucide/svelte/icons/play';
  import Sun from '@lucide/svelte/icons/sun';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { MediaQuery } from 'svelte/reactivity';
  import icon from '../../assets/icon.svg';
  import { call } from '../state/bridge.ts';
  import { editor } from '../state/editor/editor.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { session } from '../state/session.svelte.ts';
  import { attempt } from '../state/toasts.svelte.ts';
  import Segmented from '../ui/Segmented.svelte';
  import RecentRuns from './RecentRuns.svelte';

  const PLACES = [
    { name: 'home', label: 'Start', icon: House },
    { name: 'setup', label: 'New run', icon: Play },
    { name: 'history', label: 'History', icon: History },
    { name: 'compare', label: 'Compare', icon: GitCompareArrows },
    { name: 'devices', label: 'Devices', icon: Cpu },
    { name: 'editor', label: 'Editor', icon: FileCode },
    { name: 'capture', label: 'Capture', icon: Crosshair },
  ] as const;

  const isWide = new MediaQuery('min-width: 1300px');
  // In a small window the sidebar shrinks to icons, to leave room for the code.
  const isRail = $derived(!isWide.current && navigation.view.name === 'editor' && editor.project !== undefined);
  const hidesConflict = $derived(
    navigation.view.name !== 'editor' && editor.project?.files.some(({ conflict }) => conflict),
  );
</script>

<aside class={{ rail: isRail }}>
  <div class="row brand">
    <img src={icon} alt="" width="30" height="30" />
    <strong>Weir</strong>
    <span class="muted small">{session.info?.version}</span>
  </div>
  <nav aria-label="Views">
    {#each PLACES as { name, label, icon: Icon } (name)}
      <button
        class="row list-item"
        title={isRail ? label : undefined}
        aria-current={navigation.view.name === name ? 'page' : undefined}
        onclick={() => navigation.go({ name })}
      >
        <Icon size={16} /><span class={{ 'visually-hidden': isRail }}>{label}</span>
        {#if name === 'editor' && hidesConflict}
          <span class="conflict" title="A file changed on disk" aria-hidden="true"><TriangleAlert size={14} /></span>
        {/if}
      </button>
    {/each}
  </nav>
  {#if isRail}<div class="grow"></div>{:else}<RecentRuns />{/if}
  <Segmented
    label="Theme"
    options={[
      { value: 'system', label: 'System theme', icon: Monitor },
      { value: 'light', label: 'Light theme', icon: Sun },
      { value: 'dark', label: 'Dark theme', icon: Moon },
    ]}
    value={session.theme}
    onchange={(theme) => attempt(() => call('setTheme', theme))}
  />
</aside>

<style>
  aside {
    display: flex;
    flex-direction: column;
    gap: 16px;
    width: clamp(184px, 16vw, 224px);
    min-height: 0;
    padding: 18px 10px 12px;
    border-right: 1px solid var(--line);
    background: var(--side);
    user-select: none;

    :global(.list-item[aria-current]:enabled) {
      background: var(--surface);
      box-shadow: inset 0 0 0 1px var(--line);
    }
  }

  .rail {
    width: 62px;

    .brand :not(img) {
      display: none;
    }

    button {
      justify-content: center;
      height: 32px;
    }
  }

  .brand {
    padding: 0 6px;

    strong {
      font-size: 17px;
      letter-spacing: -0.02em;
    }

    span {
      margin-top: 3px;
    }
  }

  button {
    gap: 10px;
    margin-bottom: 2px;
    font-weight: 540;

    :global(svg) {
      color: var(--muted);
    }

    &[aria-current] :global(svg) {
      color: var(--accent);
    }

    .conflict :global(svg) {
      display: block;
      color: var(--warn);
    }
  }
</style>
