import type { Command } from 'commander';
import { plural } from '../../model/format.ts';
import { weirHome } from '../../system/paths.ts';
import { takeInventory } from '../../workbench/devices/inventory.ts';
import { diagnose } from '../../workbench/doctor/doctor.ts';
import { print, printJson } from '../output.ts';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('say why a device is missing, and how to mend it; exit 1 where there is a problem')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const inventory = await takeInventory();
      const diagnoses = await diagnose(weirHome(), inventory);
      const problems = diagnoses.filter(({ severity }) => severity === 'problem').length;
      if (problems > 0) process.exitCode = 1;
      if (json) return printJson(diagnoses);
      for (const { severity, message, fix, commands } of diagnoses) {
        print(`${severity === 'note' ? 'Note' : 'Problem'}: ${message}`, severity === 'note' ? undefined : 'bad');
        print(`  ${fix}`);
        for (const command of commands) print(`    ${command}`, 'strong');
        print();
      }
      print(
        `${plural(inventory.targets.length, 'device')}, ${problems > 0 ? plural(problems, 'problem') : 'no problem'}.`,
      );
    });
}
