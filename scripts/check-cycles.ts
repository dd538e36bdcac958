// Fails if any source file imports itself by way of others. Imports of types count too.
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import ts from 'typescript'

const files = new Set(
  ['app', 'signaling']
    .flatMap((root) =>
      readdirSync(root, { recursive: true, encoding: 'utf8' }).map((name) => join(root, name)),
    )
    .filter((file) => /\.(ts|svelte)$/.test(file)),
)

function importsOf(file: string): string[] {
  const text = readFileSync(file, 'utf8')
  const code = file.endsWith('.svelte') ? (text.match(/<script[^]*?<\/script>/g) ?? []).join('\n') : text
  // What is loaded on demand is no part of a cycle: one dialog may open another by way of the list of them.
  return ts.preProcessFile(code.replaceAll('import(', '(')).importedFiles.flatMap(({ fileName }) => {
    const path = join(dirname(file), fileName)
    const found = [path, `${path}.ts`, join(path, 'index.ts')].find((candidate) => files.has(candidate))
    return fileName.startsWith('.') && found ? found : []
  })
}

const seen = new Set<string>()

function visit(file: string, trail: readonly string[]): void {
  if (trail.includes(file)) {
    console.error(`Import cycle: ${[...trail.slice(trail.indexOf(file)), file].join(' → ')}`)
    process.exitCode = 1
  } else if (!seen.has(file)) {
    seen.add(file)
    for (const imported of new Set(importsOf(file))) visit(imported, [...trail, file])
  }
}

for (const file of files) visit(file, [])
