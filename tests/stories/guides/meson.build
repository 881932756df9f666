stories = ['administration', 'algorithms', 'contributing', 'demo', 'fleet_image', 'fleet_mirrors', 'fleet_proxy', 'fleet_service',
           'keyrings', 'openpgp', 'object_store', 'publishing', 'readme', 'theft']
