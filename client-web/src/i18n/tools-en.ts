export default import.meta.glob<object>(["../admin/en.json", "../workshop/en.json"], {
  eager: true,
  import: "default",
});
