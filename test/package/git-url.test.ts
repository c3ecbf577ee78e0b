import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { CHECKOUT, InstalledGame, run, testTheStarter } from './installed-game.ts'

// The working tree is committed to a scratch repository, so that uncommitted changes are tested too.
const game = new InstalledGame(async (scratch) => {
  const repository = join(scratch, 'ironbark.git')
  await run(scratch, 'git', 'init', '--bare', repository)
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgSign=false'].flatMap((s) => ['-c', s])
  const git = (...args: string[]) =>
    run(CHECKOUT, 'git', '--git-dir', repository, '--work-tree', '.', ...settings, ...args)
  await git('add', '.')
  await git('commit', '--no-verify', '--message', 'Snapshot')
  return `git+${pathToFileURL(repository).href}`
})

testTheStarter(game)
