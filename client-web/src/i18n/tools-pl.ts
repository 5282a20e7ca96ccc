export default import.meta.glob<object>(["../admin/pl.json", "../workshop/pl.json"], {
  eager: true,
  import: "default",
});
