<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { REPORT_FORMATS, type ReportFormat } from '../../../app/model/ipc/calls.ts';
  import type { CompareRequest } from '../../../app/model/results/comparison.ts';
  import { exportRuns, saveReport } from '../../state/actions.ts';
  import MenuButton from '../../ui/MenuButton.svelte';

  let { runIds, comparison }: { runIds: string[]; comparison?: CompareRequest } = $props();

  const items = $derived([
    ...(Object.keys(REPORT_FORMATS) as ReportFormat[]).map((format) => ({
      label: `${REPORT_FORMATS[format]} report`,
      hint: `.${format}`,
      perform: () => saveReport(runIds, format, comparison),
    })),
    {
      label: comparison ? 'The runs alone, for another Weir' : 'Runs, for another Weir',
      hint: '.weir',
      startsGroup: true,
      perform: () => exportRuns(runIds),
    },
  ]);
</script>

<MenuButton label="Export" {items}>Export<ChevronDown size={14} /></MenuButton>
