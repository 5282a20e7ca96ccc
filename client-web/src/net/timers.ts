/** Timeouts by name. Setting one replaces the earlier timeout of that name. */
export class Timers<Name> {
  private readonly running = new Map<Name, number>();

  set(name: Name, delay: number, run: () => void): void {
    this.clear(name);
    const timer = setTimeout(() => {
      this.running.delete(name);
      run();
    }, delay);
    this.running.set(name, timer);
  }

  has(name: Name): boolean {
    return this.running.has(name);
  }

  clear(name: Name): void {
    clearTimeout(this.running.get(name));
    this.running.delete(name);
  }

  clearAll(): void {
    for (const name of this.running.keys()) this.clear(name);
  }
}
