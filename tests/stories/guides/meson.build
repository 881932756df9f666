stories = ['administration', 'algorithms', 'contributing', 'demo', 'fleet_image', 'fleet_lag', 'fleet_mirrors', 'fleet_proxy',
           'fleet_service', 'fleet_trial', 'keyrings', 'log', 'openpgp', 'object_store', 'publishing', 'readme', 'theft']
