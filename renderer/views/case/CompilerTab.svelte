<script lang="ts">
  import type { CompilerReport } from '../../../app/model/compiler.ts';

  let { report }: { report: CompilerReport } = $props();
</script>

{report.kernels.length}
