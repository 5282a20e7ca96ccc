export default import.meta.glob<object>(["../*/en.json", "!../admin/*", "!../workshop/*"], {
  eager: true,
  import: "default",
});
