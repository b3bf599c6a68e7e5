from tests.servers import wait_until


class Held:
    """Requests that wait on the network until the test lets them go."""

    def __init__(self, page, pattern):
        self.page, self.routes = page, []
        page.route(pattern, lambda route: self.routes.append(route))

    def next(self):
        wait_until(lambda: self.page.wait_for_timeout(10) or self.routes)
        return self.routes.pop(0)
