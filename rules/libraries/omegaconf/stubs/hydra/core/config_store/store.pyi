import primitive

class ConfigStore:
    @staticmethod
    def instance():
        return ConfigStore()

    def store(self, name, node, group=None, **options):
        if group is None:
            primitive.state["hydra", name] = node
