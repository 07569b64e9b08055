# Prints what Godot makes of a SpriteFrames file, as one line of JSON.
extends SceneTree


# An editor would import the pages. Here they are loaded by hand, under the same paths.
func load_pages(folder: String) -> Array:
	var pages := []
	var directory := Directory.new()
	assert(directory.open(folder) == OK and directory.list_dir_begin(true) == OK)
	var file := directory.get_next()
	while file != "":
		if file.ends_with(".png"):
			var image := Image.new()
			var reader := File.new()
			assert(reader.open(folder + file, File.READ) == OK)
			assert(image.load_png_from_buffer(reader.get_buffer(reader.get_len())) == OK)
			var page := ImageTexture.new()
			page.create_from_image(image)
			page.take_over_path(folder + file)
			pages.append(page)
		file = directory.get_next()
	return pages


func describe(texture: AtlasTexture) -> Dictionary:
	return {
		"image": texture.atlas.resource_path.get_file(),
		"place": [texture.region.position.x, texture.region.position.y, texture.region.size.x, texture.region.size.y],
		"at": [texture.margin.position.x, texture.margin.position.y],
		"size": [texture.get_width(), texture.get_height()],
	}


func _init() -> void:
	var path := OS.get_environment("SPRITE_FRAMES")
	var _pages := load_pages(path.get_base_dir() + "/")
	var frames: SpriteFrames = load(path)
	var clips := {}
	for name in frames.get_animation_names():
		var described := []
		for index in frames.get_frame_count(name):
			described.append(describe(frames.get_frame(name, index)))
		clips[name] = {"fps": frames.get_animation_speed(name), "loop": frames.get_animation_loop(name), "frames": described}
	print(to_json(clips))
	quit()
