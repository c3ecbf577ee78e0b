// Test files share a process, so nothing that the one before did may be left.
import { vi } from 'vitest'

vi.restoreAllMocks()
vi.unstubAllGlobals()
vi.unstubAllEnvs()
vi.useRealTimers()
vi.resetModules()
