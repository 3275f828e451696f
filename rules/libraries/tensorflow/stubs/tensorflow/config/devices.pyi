"""Devices, whose number varies from machine to machine."""

import primitive

class PhysicalDevice:
    name = primitive.some_text
    device_type = primitive.some_text

def list_physical_devices(device_type=None):
    return [*primitive.each(PhysicalDevice(), primitive.dynamic)]

list_logical_devices = get_visible_devices = list_physical_devices
