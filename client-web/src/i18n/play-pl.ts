export default import.meta.glob<object>(["../*/pl.json", "!../admin/*", "!../workshop/*"], {
  eager: true,
  import: "default",
});
